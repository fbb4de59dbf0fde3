"""Two servers on one PostgreSQL, under load, while one is killed and the database crashes.

python -m benchmarks.fleet POSTGRES_BIN [SECONDS]
"""

import json
import os
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import count

from hardwon import Hardwon, StoreError
from tests.support.outside import free_port
from tests.support.postgres import Cluster
from tests.support.serving import serve_command

CLIENTS = 32


@dataclass
class Client:
    hardwon: Hardwon
    name: str
    acknowledged: list[str] = field(default_factory=list)
    queued: list[str] = field(default_factory=list)
    reported: list[str] = field(default_factory=list)
    lookups: Counter[str] = field(default_factory=Counter)

    def work(self, until: float) -> None:
        for number in count():
            if time.monotonic() > until:
                return
            system = f"{self.name}x{number}"
            learned = self.hardwon.learn(
                f"What does {system} read?",
                "It reads 10.",
                f"No, {system} reads {number + 11}.",
                outcome="corrected",
                conversation=system,
            )
            (self.queued if learned.queued else self.acknowledged).append(system)
            found = self.hardwon.recall(f"Is {system} accurate?")
            if not found.lookup_id:
                self.lookups["card, but not logged" if found.card else "while down"] += 1
                time.sleep(1)
                continue
            if learned.episode:
                is_hit = learned.episode.id in [match.id for match in found.matches]
                self.lookups["found its write" if is_hit else "missed its write"] += 1
            self.hardwon.report(found.lookup_id, "worked")
            self.reported.append(found.lookup_id)

    def drain(self) -> None:
        """Any request delivers what has waited."""
        for _ in range(60):
            try:
                self.hardwon.mode()
            except StoreError:
                time.sleep(1)
            else:
                return


def measure(cluster: Cluster, seconds: float) -> dict[str, object]:
    database, ports = cluster.new_database(), (free_port(), free_port())
    with ExitStack() as stack, ThreadPoolExecutor(CLIENTS) as threads:
        servers = [stack.enter_context(serve_command(database, port=port)) for port in ports]
        clients = [
            Client(
                Hardwon(servers[n % 2].url, author=f"client{n}"),
                f"rack{chr(97 + n % 26)}{chr(97 + n // 26)}",
            )
            for n in range(CLIENTS)
        ]
        started = time.monotonic()

        def at(share: float) -> None:
            time.sleep(max(0, started + share * seconds - time.monotonic()))

        working = [threads.submit(client.work, started + seconds) for client in clients]
        at(0.25)
        servers[0].kill()
        at(0.4)
        stack.enter_context(serve_command(database, port=ports[0]))
        at(0.7)
        cluster.crash()
        at(0.75)
        cluster.start()
        for future in working:
            future.result()
        list(threads.map(Client.drain, clients))
    return _audit(database, clients)


def _audit(database: str, clients: list[Client]) -> dict[str, object]:
    with Hardwon(database) as hardwon:
        episodes = Counter(episode.conversation for episode in hardwon.episodes())
        rows = list(hardwon.log())
    captures = Counter(row["conversation"] for row in rows if row["event"] == "capture")
    outcomes = Counter(row["lookup_id"] for row in rows if row["event"] == "outcome")
    learned = [system for client in clients for system in (*client.acknowledged, *client.queued)]
    times = [found[system] for system in learned for found in (episodes, captures)]
    times += [outcomes[id] for client in clients for id in client.reported]
    return {
        "episodes acknowledged": sum(len(client.acknowledged) for client in clients),
        "episodes kept while down": sum(len(client.queued) for client in clients),
        "outcomes reported": sum(len(client.reported) for client in clients),
        "lookups": dict(sum((client.lookups for client in clients), Counter())),
        "lost": times.count(0),
        "stored twice": sum(time > 1 for time in times),
        "never sent": len(episodes.keys() - set(learned)),
    }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as data, Cluster(sys.argv[1]) as running:
        os.environ["XDG_DATA_HOME"] = data  # the clients' outboxes
        print(json.dumps(measure(running, float(sys.argv[2]) if sys.argv[2:] else 60), indent=1))
