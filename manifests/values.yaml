# An empty value keeps what base/deployment.yaml says.
operatorImage: ""
workerImage: ""

# All but one stand by, to take over if the leader dies.
replicas: 1

# The namespaces to watch, which must exist. Empty for all.
namespaces: []

# Accept MapReduceJobs and `tokenizer.type: Mapper`, which run users' own code in the worker pods.
allowMappers: false

# Turn this off where the CRDs are installed apart. `helm uninstall` never removes them.
installCrd: true

# For the operator's pod. Workers are placed by each job's `spec.pod`.
resources: {}
nodeSelector: {}
tolerations: []
imagePullSecrets: []
priorityClassName: ""
