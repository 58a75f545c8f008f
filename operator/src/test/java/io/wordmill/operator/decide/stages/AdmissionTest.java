package io.wordmill.operator.decide.stages;

import static io.wordmill.operator.decide.Outcomes.row;

import java.util.Collections;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class AdmissionTest {
  @TestFactory
  Stream<DynamicTest> aSpecThatCannotRunCostsNoPod() {
    String mapper = "tokenizer: {type: Mapper, mapperJar: a.jar, mapperClass: A}";
    String manyLongPaths = "input: {paths: " + Collections.nCopies(100, "p".repeat(2_000)) + "}";
    return Stream.of(
        row("a Mapper, by default", s -> s.edit(mapper), "Failed MapperNotAllowed: wait, released"),
        row(
            "but not where it is turned on",
            s -> s.edit(mapper).installed("worker:1", true),
            "Planning: create plan 1/1"),
        row(
            "an unknown encoding",
            s -> s.edit("input: {paths: [in], encoding: Klingon}"),
            "Failed InvalidSpec: wait, released"),
        row(
            "a split size of nothing",
            s -> s.edit("map: {splitSize: 0Mi}"),
            "Failed InvalidSpec: wait, released"),
        row(
            "a spec that could not be read",
            s -> s.edit("{input: null, output: null}"),
            "Failed InvalidSpec: wait, released"),
        row(
            "more text than a process can be given",
            s -> s.edit(manyLongPaths),
            "Failed LimitExceeded: wait, released"));
  }
}
