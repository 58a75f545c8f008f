{{- /* Not in crds/, which Helm never upgrades. Kept on uninstall, as every job would go with them. */}}
{{- if .Values.installCrd }}
{{- range list "crd" "mapreduce-crd" }}
{{- $crd := include "wordmill.base" (list $ .) | fromYaml }}
{{- $_ := set $crd.metadata "annotations" (dict "helm.sh/resource-policy" "keep") }}
---
{{ toYaml $crd }}
{{- end }}
{{- end }}
