# A Spark executor in any Debian image, with the JDK and Spark's jars mounted from the node.
apiVersion: v1
kind: Pod
spec:
  terminationGracePeriodSeconds: 0
  containers:
    - name: executor
      workingDir: /tmp
      command:
        - bash
        - -c
        - >-
          exec /jdk/bin/java $(printenv "${!SPARK_JAVA_OPT_@}") -Xms$SPARK_EXECUTOR_MEMORY -Xmx$SPARK_EXECUTOR_MEMORY
          -cp '/spark/*' org.apache.spark.scheduler.cluster.k8s.KubernetesExecutorBackend
          --driver-url $SPARK_DRIVER_URL --executor-id $SPARK_EXECUTOR_ID --cores $SPARK_EXECUTOR_CORES
          --app-id $SPARK_APPLICATION_ID --hostname $SPARK_EXECUTOR_POD_IP
          --resourceProfileId $SPARK_RESOURCE_PROFILE_ID --podName $SPARK_EXECUTOR_POD_NAME
