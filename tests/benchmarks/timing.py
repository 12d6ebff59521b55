import time


def race(*contenders, budget=3.0, rounds=5):
    """Each contender's best time. They take turns, so that noise falls on all alike."""
    times = [[] for _ in contenders]
    for _ in range(rounds):
        for contender, own in zip(contenders, times, strict=True):
            if sum(own) < budget:
                start = time.perf_counter()
                contender()
                own.append(time.perf_counter() - start)
    return [min(own) for own in times]


def row(*cells):
    print("| " + " | ".join(f"{c:.3g}" if isinstance(c, float) else str(c) for c in cells) + " |", flush=True)
