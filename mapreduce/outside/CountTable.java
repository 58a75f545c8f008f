import java.io.IOException;
import java.util.StringTokenizer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hbase.HBaseConfiguration;
import org.apache.hadoop.hbase.TableName;
import org.apache.hadoop.hbase.client.ColumnFamilyDescriptorBuilder;
import org.apache.hadoop.hbase.client.Connection;
import org.apache.hadoop.hbase.client.ConnectionFactory;
import org.apache.hadoop.hbase.client.Put;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.client.Table;
import org.apache.hadoop.hbase.client.TableDescriptorBuilder;
import org.apache.hadoop.hbase.io.ImmutableBytesWritable;
import org.apache.hadoop.hbase.mapreduce.TableMapReduceUtil;
import org.apache.hadoop.hbase.mapreduce.TableMapper;
import org.apache.hadoop.hbase.util.Bytes;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.reduce.IntSumReducer;

/** For HBaseTest: fills a table of two regions with its arguments, and counts their words. */
public final class CountTable {
  private static final byte[] FAMILY = Bytes.toBytes("text");

  public static final class Words extends TableMapper<Text, IntWritable> {
    @Override
    protected void map(ImmutableBytesWritable key, Result row, Context context)
        throws IOException, InterruptedException {
      StringTokenizer words = new StringTokenizer(Bytes.toString(row.value()));
      while (words.hasMoreTokens()) {
        context.write(new Text(words.nextToken()), new IntWritable(1));
      }
    }
  }

  public static void main(String[] rows) throws Exception {
    Configuration settings = HBaseConfiguration.create();
    TableName name = TableName.valueOf("notes");
    try (Connection hbase = ConnectionFactory.createConnection(settings)) {
      hbase
          .getAdmin()
          .createTable(
              TableDescriptorBuilder.newBuilder(name)
                  .setColumnFamily(ColumnFamilyDescriptorBuilder.of(FAMILY))
                  .build(),
              new byte[][] {Bytes.toBytes(1)});
      try (Table table = hbase.getTable(name)) {
        for (int i = 0; i < rows.length; i++) {
          table.put(new Put(Bytes.toBytes(i)).addColumn(FAMILY, FAMILY, Bytes.toBytes(rows[i])));
        }
      }
    }

    Job job = Job.getInstance(settings);
    job.setJarByClass(CountTable.class);
    TableMapReduceUtil.initTableMapperJob(
        name, new Scan(), Words.class, Text.class, IntWritable.class, job);
    job.setReducerClass(IntSumReducer.class);
    FileOutputFormat.setOutputPath(job, new Path("out"));
    System.exit(job.waitForCompletion(true) ? 0 : 1);
  }
}
