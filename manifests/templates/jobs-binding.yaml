{{- /* With a list of namespaces, the operator gets its rights over Jobs and pods in those alone. */}}
{{- $binding := include "wordmill.base" (list . "jobs-binding") | fromYaml }}
{{- range .Values.namespaces }}
{{- $_ := set $binding "kind" "RoleBinding" }}
{{- $_ := set $binding.metadata "namespace" (toString .) }}
---
{{ toYaml $binding }}
{{- else }}
{{ toYaml $binding }}
{{- end }}
