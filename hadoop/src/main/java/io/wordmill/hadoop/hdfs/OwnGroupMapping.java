package io.wordmill.hadoop.hdfs;

import java.util.List;
import java.util.Set;
import org.apache.hadoop.security.NullGroupsMapping;

/**
 * Puts each user in one group of the same name, and asks neither a program nor a server. A client
 * needs a group only to describe the directories of a mount table; the NameNode checks permissions.
 */
public final class OwnGroupMapping extends NullGroupsMapping {
  @Override
  public Set<String> getGroupsSet(String user) {
    return Set.of(user);
  }

  @Override
  public List<String> getGroups(String user) {
    return List.of(user);
  }
}
