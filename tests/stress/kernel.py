"""A real kernel, spoken to as JupyterLab does: each request names its cell."""

from ast import literal_eval
from contextlib import contextmanager

from jupyter_client.manager import start_new_kernel

PATIENCE = 150


class Notebook:
    def __init__(self, manager, client):
        self.manager, self.client = manager, client

    def start(self, code, cell=None, **expressions):
        content = {"code": code, "silent": False, "stop_on_error": False}
        request = self.client.session.msg(
            "execute_request",
            {**content, "user_expressions": expressions},
            metadata={"cellId": cell} if cell else {},
        )
        self.client.shell_channel.send(request)
        self.asked = request["header"]["msg_id"]

    def _next(self, receive):
        while (message := receive(timeout=PATIENCE))["parent_header"].get("msg_id") != self.asked:
            pass
        return message["content"]

    def reply(self):
        while self._next(self.client.get_iopub_msg).get("execution_state") != "idle":
            pass
        return self._next(self.client.get_shell_msg)

    def run(self, code, cell=None, **expressions):
        self.start(code, cell, **expressions)
        reply = self.reply()
        assert reply["status"] == "ok", "\n".join(reply["traceback"])
        return reply

    def value(self, expression):
        answer = self.run("", it=expression)["user_expressions"]["it"]
        assert answer["status"] == "ok", answer
        return literal_eval(answer["data"]["text/plain"])


@contextmanager
def notebook():
    manager, client = start_new_kernel(startup_timeout=PATIENCE)
    try:
        yield Notebook(manager, client)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
