apiVersion: v2
name: wordmill
description: MapReduce word counting on Kubernetes
version: 0.1.0
appVersion: 0.1.0
kubeVersion: ">=1.33.0-0"
