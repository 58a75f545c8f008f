package io.wordmill.engine.storage;

import java.util.HashMap;
import java.util.Map;

/**
 * Who may use a file or a directory, in the POSIX model that HDFS shares.
 *
 * @param specialBits setuid, setgid and sticky, at their places in a mode
 * @param entries the rwx bits of each ACL entry, keyed as getfacl prints it: {@code user::}, {@code
 *     group:staff:}, {@code default:mask::}. The three entries of a plain mode are always there.
 */
public record Permissions(
    String owner, String group, int specialBits, Map<String, Integer> entries) {
  public static final String DEFAULT = "default:";

  private static final String OWNER = "user::";
  private static final String GROUP = "group::";
  private static final String MASK = "mask::";
  private static final String OTHER = "other::";
  private static final int RWX = 7;
  private static final int SPECIAL = 07000;
  private static final int STICKY = 01000;

  /** With an access ACL, the group bits of a mode are that ACL's mask. */
  public static Permissions of(String owner, String group, int mode, Map<String, Integer> acl) {
    Map<String, Integer> entries = new HashMap<>(acl);
    entries.put(OWNER, (mode >> 6) & RWX);
    entries.put(acl.containsKey(GROUP) ? MASK : GROUP, (mode >> 3) & RWX);
    entries.put(OTHER, mode & RWX);
    return new Permissions(owner, group, mode & SPECIAL, entries);
  }

  public int mode() {
    return specialBits
        | bits(OWNER) << 6
        | entries.getOrDefault(MASK, bits(GROUP)) << 3
        | bits(OTHER);
  }

  public boolean isSticky() {
    return (specialBits & STICKY) != 0;
  }

  /** The access ACL, or nothing if the mode says it all. */
  public Map<String, Integer> accessAcl() {
    return entries.containsKey(MASK) ? scope(false) : Map.of();
  }

  /** What a directory passes on to new entries. */
  public Map<String, Integer> defaultAcl() {
    return scope(true);
  }

  /** Closed to all but this user, yet with the same effect on the files that are made inside. */
  public Permissions privateTo(String user) {
    return of(user, group, specialBits | RWX << 6, defaultAcl());
  }

  /** Grants nobody but the owner what either of the two withholds. */
  public Permissions intersect(Permissions other) {
    if (!group.equals(other.group) || !entries.keySet().equals(other.entries.keySet())) {
      return of(owner, group, bits(OWNER) << 6, Map.of());
    }
    Map<String, Integer> common = new HashMap<>(entries);
    common.replaceAll((key, bits) -> bits & other.bits(key));
    return new Permissions(owner, group, specialBits & other.specialBits, common);
  }

  /**
   * Narrows these so that nobody gains if another group takes this one's place: neither members of
   * the new group, nor those of the old one, who become "other".
   */
  public Permissions forGroup(String newGroup) {
    if (newGroup.equals(group)) {
      return this;
    }
    int groupBits = bits(OTHER);
    for (Map.Entry<String, Integer> entry : entries.entrySet()) {
      groupBits &= entry.getKey().startsWith("group:") ? entry.getValue() : RWX;
    }
    Map<String, Integer> narrowed = new HashMap<>(entries);
    narrowed.put(GROUP, groupBits);
    narrowed.put(OTHER, bits(OTHER) & bits(GROUP) & entries.getOrDefault(MASK, RWX));
    return new Permissions(owner, newGroup, specialBits, narrowed);
  }

  public boolean hasSameModeAndAcl(Permissions other) {
    return specialBits == other.specialBits && entries.equals(other.entries);
  }

  private int bits(String key) {
    return entries.getOrDefault(key, 0);
  }

  private Map<String, Integer> scope(boolean isDefault) {
    Map<String, Integer> scope = new HashMap<>(entries);
    scope.keySet().removeIf(key -> key.startsWith(DEFAULT) != isDefault);
    return scope;
  }
}
