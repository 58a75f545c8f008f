# Example alerts: a Prometheus rule file, or the `spec` of a PrometheusRule.
groups:
  - name: wordmill
    rules:
      - alert: WordmillOperatorDown
        expr: absent(wordmill_leader == 1)
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: No Wordmill operator is leading, so no WordCountJob moves to its next stage.
      - alert: WordmillJobFailed
        expr: sum(increase(wordmill_runs_total{result="Failed"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: A WordCountJob has failed. `kubectl get wcj -A -o wide` gives the cause.
      # Longer than the 15 minutes that an autoscaler may take.
      - alert: WordmillJobBlocked
        expr: sum(wordmill_blocked_jobs) > 0
        for: 20m
        labels: {severity: warning}
        annotations:
          summary: The pods of a WordCountJob cannot run. `kubectl get wcj -A -o wide` gives the cause.
      - alert: WordmillTasksRetrying
        expr: sum(increase(wordmill_failed_attempts_total[30m])) > 10
        labels: {severity: warning}
        annotations:
          summary: Many task attempts are failing. See `status.recentFailures` of the running jobs.
      - alert: WordmillWorkDirectoryLeft
        expr: sum(increase(wordmill_work_directories_left_total[1h])) > 0
        labels: {severity: info}
        annotations:
          summary: A work directory could not be removed. The operator's log names it, and `wordmill clean` with that path removes it.
