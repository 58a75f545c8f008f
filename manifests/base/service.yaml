apiVersion: v1
kind: Service
metadata:
  name: wordmill-operator
  namespace: wordmill-system
  labels:
    app.kubernetes.io/name: wordmill-operator
  annotations:
    prometheus.io/scrape: "true"
    prometheus.io/port: "8080"
    prometheus.io/path: /q/metrics
spec:
  selector:
    app.kubernetes.io/name: wordmill-operator
  ports:
    - {name: http, port: 8080, targetPort: http}
