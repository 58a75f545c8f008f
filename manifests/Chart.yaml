apiVersion: v2
name: wordmill
description: MapReduce word counting on Kubernetes
version: 0.2.0
appVersion: 0.2.0
kubeVersion: ">=1.33.0-0"
