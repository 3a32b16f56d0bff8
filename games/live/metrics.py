"""What Prometheus can read from `serve --metrics-port`."""

from prometheus_client import Counter, Gauge, Histogram

SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

MATCHES = Gauge("snap_matches", "Matches that this process hosts.")
SOCKETS = Gauge("snap_sockets", "Open sockets.")
STALLED = Gauge("snap_stalled", "1 while this process cannot reach its database or Redis.")
EVENTS = Counter("snap_events", "Events stored and shown.")
TAKEOVERS = Counter("snap_takeovers", "Matches carried on after their host went away without pausing them.")
COMMIT_SECONDS = Histogram("snap_commit_seconds", "Time to store one batch of events.", buckets=SECONDS)
LOOP_LAG_SECONDS = Histogram("snap_event_loop_lag_seconds", "How late the event loop runs a timer.", buckets=SECONDS)
