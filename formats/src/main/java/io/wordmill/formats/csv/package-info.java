/**
 * CSV and TSV as input: RFC 4180, parsed as bytes, with the header and the separator found from a
 * column's name.
 */
@NullMarked
package io.wordmill.formats.csv;

import org.jspecify.annotations.NullMarked;
