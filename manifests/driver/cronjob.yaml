# Counts yesterday's directory each night. It needs rbac.yaml and a ConfigMap:
#   kubectl create configmap hadoop-conf --from-file=$HADOOP_CONF_DIR
apiVersion: batch/v1
kind: CronJob
metadata:
  name: nightly-count
spec:
  schedule: "30 2 * * *"
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      # The WordCountJob is named by its day, so another try only follows the same one.
      backoffLimit: 2
      template:
        spec:
          serviceAccountName: wordmill-driver
          restartPolicy: Never
          securityContext:
            runAsNonRoot: true
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: submit
              image: localhost/wordmill/command:0.2.0
              command: [bash, -euc]
              args:
                - |
                  day=$(date -u -d yesterday +%F)
                  exec wordmill submit -f - <<JOB
                  apiVersion: wordmill.io/v1alpha1
                  kind: WordCountJob
                  metadata: {name: logs-$day}
                  spec:
                    input: {paths: ["hdfs:///data/logs/$day"]}
                    output: {path: "hdfs:///data/log-counts/$day"}
                    hadoop: {configMap: hadoop-conf}
                  JOB
              resources:
                requests: {cpu: 100m, memory: 384Mi}
                limits: {memory: 384Mi}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
              volumeMounts:
                - {name: tmp, mountPath: /tmp}
          volumes:
            - {name: tmp, emptyDir: {}}
