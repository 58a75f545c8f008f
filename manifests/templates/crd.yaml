{{- /* Not in crds/, which Helm never upgrades. Kept on uninstall, as every WordCountJob would go with it. */}}
{{- if .Values.installCrd }}
{{- $crd := include "wordmill.base" (list . "crd") | fromYaml }}
{{- $_ := set $crd.metadata "annotations" (dict "helm.sh/resource-policy" "keep") }}
{{ toYaml $crd }}
{{- end }}
