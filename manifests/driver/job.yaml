# Runs a Hadoop program once, with its tasks as pods. It needs rbac.yaml and two ConfigMaps:
#   kubectl create configmap hadoop-conf --from-file=$HADOOP_CONF_DIR
#   kubectl create configmap program --from-file=program.jar=examples/target/wordmill-examples.jar
apiVersion: batch/v1
kind: Job
metadata:
  name: word-count
spec:
  # Tasks have retries of their own. Raise this if the program can run twice.
  backoffLimit: 0
  template:
    spec:
      serviceAccountName: wordmill-driver
      restartPolicy: Never
      # Time to stop the program's jobs and to clean up after them.
      terminationGracePeriodSeconds: 70
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: driver
          image: localhost/wordmill/command:0.2.0
          args: [jar, --cluster, /program/program.jar, io.wordmill.examples.WordCount, /data/books, /data/counts]
          env:
            - {name: HADOOP_CONF_DIR, value: /etc/hadoop/conf}
          resources:
            requests: {cpu: 100m, memory: 768Mi}
            limits: {memory: 768Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: program, mountPath: /program}
            - {name: hadoop-conf, mountPath: /etc/hadoop/conf}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: program, configMap: {name: program}}
        - {name: hadoop-conf, configMap: {name: hadoop-conf}}
        - {name: tmp, emptyDir: {}}
