package io.wordmill.engine.job.local;

import io.wordmill.engine.merge.WordCount;
import io.wordmill.spec.Counters;
import java.util.List;

/** The top words of a job, most frequent first, and its counters. */
public record Ranking(List<WordCount> words, Counters counters) {}
