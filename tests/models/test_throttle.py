import asyncio
import math
import random

from fig.models.faults import Fault, Kind
from fig.models.throttle import Throttle


async def drive(throttle, refuses, workers=200, calls=10):
    """Refusals come back at once and answers take 20 ticks. Returns how many were refused."""
    busy = refused = 0

    async def ticks(count):
        for _ in range(count):
            await asyncio.sleep(0)

    async def call():
        nonlocal busy
        async with throttle.slot():
            await ticks(1)
            if refuses(busy):
                raise Fault(Kind.RATE_LIMIT, "429")
            busy += 1
            await ticks(20)
            busy -= 1

    async def work():
        nonlocal refused
        done = 0
        while done < calls:
            try:
                await call()
                done += 1
            except Fault:
                refused += 1
                await ticks(5)

    await asyncio.gather(*(work() for _ in range(workers)))
    return refused


def test_scattered_429s_set_no_limit():
    throttle, chance = Throttle(), random.Random(0)
    assert asyncio.run(drive(throttle, lambda busy: chance.random() < 0.05)) > 50
    assert throttle.limit == math.inf


def test_the_limit_follows_a_providers_capacity_and_recovers():
    throttle = Throttle()
    assert asyncio.run(drive(throttle, lambda busy: busy >= 20)) < 1000  # Of 2,000 calls.
    assert 5 < throttle.limit < 50
    asyncio.run(drive(throttle, lambda busy: False, calls=5))
    assert throttle.limit > 200


def test_cancelled_calls_give_their_places_back():
    async def run():
        throttle = Throttle()
        throttle.limit = 1

        async def hold(seconds):
            async with throttle.slot():
                return await asyncio.sleep(seconds, "done")

        tasks = [asyncio.create_task(hold(60)) for _ in range(5)]
        await asyncio.sleep(0)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        return await asyncio.wait_for(hold(0), 5)

    assert asyncio.run(run()) == "done"
