{{- range list "operator-rbac" "jobs-role" "user-roles" "service" }}
---
{{ include "wordmill.base" (list $ .) }}
{{- end }}
