/** WARC as input: the text of the conversion records in WET files. */
@NullMarked
package io.wordmill.formats.warc;

import org.jspecify.annotations.NullMarked;
