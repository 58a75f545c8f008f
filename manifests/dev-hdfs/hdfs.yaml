apiVersion: v1
kind: Service
metadata:
  name: namenode
spec:
  ports:
    - {name: rpc, port: 8020}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: hdfs
spec:
  strategy: {type: Recreate}
  template:
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: hdfs
          image: localhost/wordmill/dev-hdfs:0.2.0
          env:
            - name: HDFS_HOST
              valueFrom: {fieldRef: {fieldPath: status.podIP}}
          ports:
            - {name: rpc, containerPort: 8020}
          readinessProbe:
            exec: {command: [test, -e, /tmp/hdfs/ready]}
            periodSeconds: 2
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /tmp}
      volumes:
        - {name: data, emptyDir: {}}
