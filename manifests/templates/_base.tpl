{{/* A file of the kustomize base, moved to the release's namespace. Takes (list $ NAME). */}}
{{- define "wordmill.base" -}}
{{- $chart := first . -}}
{{- $text := $chart.Files.Get (printf "base/%s.yaml" (last .)) | required (printf "base/%s.yaml is missing" (last .)) -}}
{{- $text | replace "namespace: wordmill-system" (printf "namespace: %q" $chart.Release.Namespace) -}}
{{- end -}}
