{{- $deployment := include "wordmill.base" (list . "deployment") | fromYaml }}
{{- $pod := $deployment.spec.template.spec }}
{{- $operator := first $pod.containers }}
{{- $_ := set $deployment.spec "replicas" (int .Values.replicas) }}
{{- $_ := mergeOverwrite $operator.resources .Values.resources }}
{{- $_ := set $operator "image" (.Values.operatorImage | default $operator.image) }}
{{- $_ := set $pod "tolerations" (concat $pod.tolerations .Values.tolerations) }}
{{- range $field, $value := pick .Values "nodeSelector" "imagePullSecrets" "priorityClassName" }}
{{- if $value }}{{ $_ := set $pod $field $value }}{{ end }}
{{- end }}
{{- $variables := dict
  "WORDMILL_WORKER_IMAGE" .Values.workerImage
  "WORDMILL_NAMESPACES" (join "," .Values.namespaces)
  "WORDMILL_ALLOW_MAPPERS" (toString .Values.allowMappers) }}
{{- range $operator.env }}
{{- $_ := set . "value" (get $variables .name | default .value) }}
{{- end }}
{{ toYaml $deployment }}
