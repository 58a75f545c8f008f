# A merge patch for Argo CD's ConfigMap, which teaches it the health of Wordmill's jobs:
#   kubectl -n argocd patch configmap argocd-cm --patch-file manifests/argocd/health.yaml
apiVersion: v1
kind: ConfigMap
metadata:
  name: argocd-cm
data:
  resource.customizations.health.wordmill.io_WordCountJob: &health |
    local status = obj.status or {}
    if status.observedGeneration ~= obj.metadata.generation then
      return {status = "Progressing", message = "Waiting for the operator"}
    end

    local holding = {}
    local message = ""
    for _, condition in ipairs(status.conditions or {}) do
      if condition.status == "True" then
        holding[condition.type] = true
      end
      if condition.type == "Ready" then
        message = condition.reason .. ": " .. condition.message
      end
    end

    -- A blocked job is still Progressing: a node or a quota may be on its way.
    local health = "Progressing"
    if holding.Complete then
      health = "Healthy"
    elseif holding.Failed then
      health = "Degraded"
    elseif holding.Suspended then
      health = "Suspended"
    end
    return {status = health, message = message}
  resource.customizations.health.wordmill.io_MapReduceJob: *health
