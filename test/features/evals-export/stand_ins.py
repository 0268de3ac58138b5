"""Lets the real `harbor run` take exported tasks with no Docker and no model."""

import asyncio
import json
import shutil
import tempfile
from pathlib import Path

from harbor.agents.base import BaseAgent
from harbor.agents.capabilities import AgentCapabilities
from harbor.agents.installed.base import ApiRateLimitError
from harbor.environments.base import BaseEnvironment, ExecResult
from harbor.environments.capabilities import EnvironmentCapabilities
from harbor.models.trajectories import Agent, Step, Trajectory


class Folder(BaseEnvironment):
    """A folder as the root, with this machine's programs. It follows a Dockerfile's COPY and RUN, and pulls no image."""

    @staticmethod
    def type():
        return "folder"

    @property
    def capabilities(self):
        return EnvironmentCapabilities()

    def _validate_definition(self):
        assert (self.environment_dir / "Dockerfile").is_file()

    def at(self, path):
        return self.root / str(path).lstrip("/")

    async def start(self, force_build):
        self.root = Path(tempfile.mkdtemp())
        for folder in ["app", "tmp", "logs/agent", "logs/verifier", "logs/artifacts"]:
            self.at(folder).mkdir(parents=True)
        for line in (self.environment_dir / "Dockerfile").read_text().splitlines():
            word, rest = line.split(" ", 1)
            if word == "COPY" and rest.startswith("--from"):
                self.at(rest.split()[-1]).symlink_to("/node/node")
            elif word == "COPY":
                await self.upload_dir(self.environment_dir / rest.split()[0], rest.split()[1])
            elif word == "RUN":
                result = await self.exec(rest, cwd="/")
                assert result.return_code == 0, result.stderr

    async def stop(self, delete):
        shutil.rmtree(self.root, ignore_errors=True)

    async def upload_file(self, source_path, target_path):
        shutil.copy(source_path, self.at(target_path))

    async def upload_dir(self, source_dir, target_dir):
        shutil.copytree(source_dir, self.at(target_dir), symlinks=True, dirs_exist_ok=True)

    async def download_file(self, source_path, target_path):
        shutil.copy(self.at(source_path), target_path)

    async def download_dir(self, source_dir, target_dir):
        shutil.copytree(self.at(source_dir), target_dir, symlinks=True, dirs_exist_ok=True)

    async def exec(self, command, cwd=None, env=None, timeout_sec=None, user=None):
        system = [word for one in ["/usr", "/bin", "/lib", "/lib64", "/etc"] for word in ["--ro-bind-try", one, one]]
        process = await asyncio.create_subprocess_exec(
            *[shutil.which("bwrap"), "--bind", self.root, "/", *system, "--dev", "/dev", "--ro-bind", "/proc", "/proc"],
            *["--ro-bind", shutil.which("node"), "/node/node", "--chdir", cwd or "/app", "bash", "-c", command],
            env={"PATH": "/node:/usr/bin:/bin", **(self._merge_env(env) or {})},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        out, err = await process.communicate()
        return ExecResult(stdout=out.decode(), stderr=err.decode(), return_code=process.returncode)


class Scripted(BaseAgent):
    """Knows the tide only from the skill. The model `busy` meets a rate limit, and `slow` never ends."""

    capabilities = AgentCapabilities(skills=True, resume=True)

    @staticmethod
    def name():
        return "scripted"

    def version(self):
        return "1"

    async def setup(self, environment):
        self.steps = []

    async def run(self, instruction, environment, context):
        self.steps = []
        await self.resume(instruction, environment, context)

    async def resume(self, instruction, environment, context):
        if self.model_name == "busy":
            raise ApiRateLimitError("429 Too Many Requests")
        if self.model_name == "slow":
            self.say(instruction, "Let me see.")
            await asyncio.Event().wait()
        found = await environment.exec("grep -ho '[0-9][0-9]:[0-9][0-9]' /runtime/skills/*/SKILL.md | tee tide.txt")
        self.say(instruction, f"High tide: {found.stdout.strip() or 'unknown'}")

    def say(self, instruction, answer):
        for source, message in [("user", instruction), ("agent", answer)]:
            self.steps.append(Step(step_id=len(self.steps) + 1, source=source, message=message))

    def populate_context_post_run(self, context):
        if not self.steps:
            return
        trajectory = Trajectory(agent=Agent(name="scripted", version="1"), steps=self.steps)
        (self.logs_dir / "trajectory.json").write_text(json.dumps(trajectory.to_json_dict()))
        context.n_input_tokens, context.n_output_tokens, context.cost_usd = 900, 40, 0.01
