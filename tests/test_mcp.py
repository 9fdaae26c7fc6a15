"""The MCP server, through the SDK's own client."""

import asyncio
import json
import os
import shutil
import subprocess
import time

import mcp
import psutil
from project import PROGRAM


def talk(folder, conversation, *options):
    async def connected():
        server = mcp.StdioServerParameters(
            command=PROGRAM[0], args=[*PROGRAM[1:], "mcp", *options], cwd=folder, env=dict(os.environ)
        )
        async with mcp.Client(server) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                assert json.loads(result.content[0].text) == result.structured_content
                assert result.is_error != result.structured_content["ok"]
                return result.structured_content

            await conversation(client, call)

    asyncio.run(connected())


def test_a_task_from_start_to_memory(repo):
    async def conversation(client, call):
        tools = {tool.name: tool.annotations.read_only_hint for tool in (await client.list_tools()).tools}
        assert tools == {
            "brief": True,
            "view": True,
            "new": False,
            "advance": False,
            "verify": False,
            "spec": True,
            "search": True,
            "why": True,
        }
        title = "--help 修复 the greeting"
        made = await call(
            "new",
            name="fix",
            title=title,
            type="mechanical",
            requirements=["It works."],
            checks=["cat; grep fixed app.txt"],
            refactor=True,
        )
        assert "refactor:" in repo.read(repo.file("task-info.yaml"))
        assert made["task_package"]["title"] == title
        assert (await call("brief"))["open_count"] == 1
        assert (await call("verify", task="fix"))["findings"][0]["code"] == "not-ready-to-verify"
        repo.write("app.txt", "still broken\n")
        assert (await call("advance", task="fix"))["findings"][0]["code"] == "check-failed"
        repo.write("app.txt", "fixed\n")
        assert (await call("advance", task="fix", to="archived"))["task_package"]["status"] == "archived"
        repo.commit()
        assert (await call("view", task="fix"))["task_package"]["evidence"] == "landed"
        assert [each["id"] for each in (await call("spec"))["promises"]] == ["fix:R1"]
        assert (await call("search", query="greeting"))["results"][0]["name"] == "fix"
        assert (await call("why", path="../app.txt:1"))["results"][0]["name"] == "fix"
        assert (await call("view", task="--help"))["findings"][0]["code"] == "task-unknown"
        assert (await call("search", query="x", limit=0))["findings"][0]["code"] == "usage"

    talk(repo.at("sub").path, conversation)


def test_a_cancelled_call_ends_its_check_and_a_signal_ends_the_server(repo):
    repo.with_check("echo $$ > .git/pid; mv .git/pid .git/started; exec sleep 99")
    pipe = subprocess.PIPE
    with subprocess.Popen([*PROGRAM, "mcp"], cwd=repo.path, stdin=pipe, stdout=pipe, bufsize=0) as server:

        def send(method, params, **more):
            server.stdin.write(
                json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode() + b"\n"
            )

        client = {"name": "test", "version": "1"}
        send("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}, id=0)
        server.stdout.readline()
        send("notifications/initialized", {})
        send("tools/call", {"name": "verify", "arguments": {"task": "fix"}}, id=1)
        for _ in range(3000):
            if repo.exists(".git/started"):
                break
            time.sleep(0.02)
        check = psutil.Process(int(repo.read(".git/started")))
        send("notifications/cancelled", {"requestId": 1})
        check.wait(60)
        assert repo.state() == ("implementing", "none")
        shutil.move(repo.path / ".git", repo.path / "moved")
        send("tools/call", {"name": "brief", "arguments": {}}, id=2)
        answer = next(each for each in map(json.loads, server.stdout) if each["id"] == 2)
        assert answer["result"]["structuredContent"]["findings"][0]["code"] == "no-repository"
        server.terminate()
        server.wait(60)
