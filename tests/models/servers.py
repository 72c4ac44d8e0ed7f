"""Loopback endpoints for the tests."""

import asyncio
import threading
from contextlib import asynccontextmanager, contextmanager

from aiohttp import web

from fig.models import Request, resolve

HELLO = [{"role": "user", "content": "Hello"}]
USAGE = {"prompt_tokens": 10, "completion_tokens": 5}


def answer(content="OK", finish="stop", usage=USAGE, **fields):
    choice = {"message": {"role": "assistant", "content": content, **fields}}
    return web.json_response({"choices": [choice | {"finish_reason": finish}], "usage": usage})


def failure(status, message, **headers):
    return web.json_response({"error": {"message": message}}, status=status, headers=headers)


class Endpoint:
    """Gives each reply in turn and then repeats the last. A reply is a function of the body."""

    properties = None  # What a llama-server says of itself.

    def __init__(self, *replies):
        self.replies = replies
        self.bodies = []
        self.headers = []

    async def handle(self, request):
        body = await request.json()
        reply = self.replies[min(len(self.bodies), len(self.replies) - 1)]
        self.bodies.append(body)
        self.headers.append(request.headers)
        response = reply(body)
        return await response if asyncio.iscoroutine(response) else response

    async def describe(self, request):
        return web.json_response(self.properties, status=200 if self.properties else 404)

    @asynccontextmanager
    async def serving(self):
        app = web.Application()
        app.router.add_post("/{path:.*}", self.handle)
        app.router.add_get("/props", self.describe)
        runner = web.AppRunner(app, shutdown_timeout=0.01, access_log=None)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0, backlog=1024).start()
        try:
            yield f"http://127.0.0.1:{runner.addresses[0][1]}"
        finally:
            await runner.cleanup()

    def ask(self, request=None, times=1, **spec):
        """The last of `times` completions from a model served here."""

        async def call():
            async with self.serving() as url:
                model = resolve({"name": "openai/test", "base_url": url} | spec)
                return [await model.complete(request or Request(HELLO, 7)) for _ in range(times)]

        return asyncio.run(call())[-1]


@asynccontextmanager
async def serving_mock(mock):
    async with await asyncio.start_server(mock.handle, "127.0.0.1", 0, backlog=4096) as server:
        yield f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}/v1"


@contextmanager
def on_a_thread(serving):
    """Enter a server's async context on a loop and thread of its own, and give its address."""
    loop = asyncio.new_event_loop()
    url = loop.run_until_complete(serving.__aenter__())
    thread = threading.Thread(target=loop.run_forever)
    thread.start()
    try:
        yield url
    finally:
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(serving.__aexit__(None, None, None))
