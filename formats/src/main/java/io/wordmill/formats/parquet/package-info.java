/**
 * Parquet as input and output. Parquet's own library parses the footer and the page headers. Values
 * are decoded here, in place, because its decoders allocate whatever a damaged page declares.
 */
@NullMarked
package io.wordmill.formats.parquet;

import org.jspecify.annotations.NullMarked;
