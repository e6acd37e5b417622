"""The bot's vitals in Prometheus's text format."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping

from prometheus_client import CollectorRegistry, Gauge, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, Metric
from prometheus_client.registry import Collector

from yoriai.adapters.monitoring.vitals import Vitals
from yoriai.bot.domain.activity import Activity
from yoriai.bot.ports.health import Health
from yoriai.bot.ports.platform import Failure


def exposition(vitals: Vitals, health: Health) -> bytes:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    registry.register(_Counters(vitals, health))

    def gauge(name: str, meaning: str, value: float) -> None:
        Gauge(f"yoriai_{name}", meaning, registry=registry).set(value)

    def gauges(name: str, meaning: str, label: str, values: Mapping[str, float]) -> None:
        family = Gauge(f"yoriai_{name}", meaning, [label], registry=registry)
        for key, value in values.items():
            family.labels(key).set(value)

    troubled = Counter(activity for _, activity in health.problems)
    last_digest = vitals.last_digest.timestamp() if vitals.last_digest else 0
    gauge("healthy", "Whether /health finds no problem.", not vitals.problems)
    gauges("connected", "Whether the platform is connected.", "platform", vitals.connected)
    gauge("backlog_messages", "Stored messages that wait for labels.", vitals.backlog)
    gauge("longest_wait_seconds", "How long the oldest live message has waited for labels.", vitals.longest_wait)
    gauges("tagging_delay_seconds", "From arrival to labels.", "statistic", _statistics(health.tagging_delays))
    gauges("reaction_delay_seconds", "From arrival to an emoji.", "statistic", _statistics(health.reaction_delays))
    gauge("channels_catching_up", "Channels whose history is being read.", len(health.behind))
    gauges("channels_failing", "Channels where the last try failed.", "activity", {a: troubled[a] for a in Activity})
    gauge("last_digest_timestamp_seconds", "When the last posted periodic digest was made, or 0.", last_digest)
    gauge("disk_free_bytes", "Free space on the disk that holds data_dir.", vitals.free_bytes)
    return generate_latest(registry)


class _Counters(Collector):
    def __init__(self, vitals: Vitals, health: Health) -> None:
        self._platforms = list(vitals.connected)
        self._health = health

    def collect(self) -> Iterable[Metric]:
        errors = CounterMetricFamily("yoriai_api_errors", "Failed calls to a platform.", labels=["platform", "failure"])
        for platform in self._platforms:
            # Zeros too, or Prometheus would miss the first rise.
            for failure in Failure:
                errors.add_metric([platform, failure], self._health.api_errors[platform, failure])
        yield errors
        yield CounterMetricFamily("yoriai_dropped_reactions", "Emojis given up on.", self._health.dropped_reactions)


def _statistics(delays: Iterable[float]) -> dict[str, float]:
    ordered = sorted(delays)
    shares = {"median": 0.5, "p95": 0.95, "max": 1} if ordered else {}
    return {name: ordered[math.ceil(share * len(ordered)) - 1] for name, share in shares.items()}
