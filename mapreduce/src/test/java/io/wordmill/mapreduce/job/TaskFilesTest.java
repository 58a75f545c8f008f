package io.wordmill.mapreduce.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.TaskType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class TaskFilesTest {
  @Test
  void oneAttemptCommitsUntilItIsReleased(@TempDir Path scratch) throws IOException {
    JobDirectory job =
        JobDirectory.at(new org.apache.hadoop.fs.Path(scratch.toUri()), new Configuration(false));
    TaskFiles first = attemptWithOutput(job, 0);
    TaskFiles second = attemptWithOutput(job, 1);
    TaskFiles third = attemptWithOutput(job, 2);

    first.publishMapOutput();
    assertThatThrownBy(second::publishMapOutput)
        .hasMessageContaining("another attempt has committed");
    second.release();
    assertThat(scratch.resolve("maps/0")).hasContent("attempt 0");

    first.release();
    third.publishMapOutput();
    assertThatThrownBy(first::claim).hasMessageContaining("another attempt has committed");
    assertThat(scratch.resolve("maps/0")).hasContent("attempt 2");
  }

  private static TaskFiles attemptWithOutput(JobDirectory job, int number) throws IOException {
    TaskFiles files = new TaskFiles(job, new TaskAttemptID("1", 1, TaskType.MAP, 0, number));
    try (OutputStream out = job.fileSystem().create(files.mapOutput())) {
      out.write(("attempt " + number).getBytes(UTF_8));
    }
    return files;
  }
}
