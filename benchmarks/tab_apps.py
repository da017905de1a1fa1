"""Jobs on three apps that we did not write, each checked against the app's own state.

    python -m venv /tmp/apps && /tmp/apps/bin/pip install django streamlit
    python benchmarks/tab_apps.py --python /tmp/apps/bin/python --gitea GITEA_PROGRAM

Each app is served on loopback from a temporary folder. The calls name elements as the replies do,
and none is browser_evaluate. No model is involved.
"""

import json
import os
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import anyio
import click
from mcp_peer import start_peer

CODE = 'def fare(km):\n    if km > 9:\n        return {"a": [1, (2, 3)]}\n\n\nprint(fare(12))\n'
MORE = "if True:\n    print('é')\n"

GITEA_SETTINGS = """I_AM_BEING_UNSAFE_RUNNING_AS_ROOT = true
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = {port}
ROOT_URL = http://127.0.0.1:{port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
PATH = {folder}/gitea.db
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
"""

STREAMLIT_FORM = """import json, streamlit as st
with st.form("booking"):
    got = dict(
        name=st.text_input("Passenger"), notes=st.text_area("Notes"),
        bags=st.number_input("Bags", 0, 9), age=st.slider("Age", 0, 120, 30),
        size=st.select_slider("Cabin", ["Small", "Medium", "Large"]),
        port=st.selectbox("Port", [f"Pier {n}" for n in range(200)] + ["Bergen"]),
        meals=st.multiselect("Meals", ["Breakfast", "Lunch", "Dinner"]),
        deck=st.radio("Deck", ["Lower", "Upper"]), bike=st.checkbox("Bicycle"),
        news=st.toggle("Newsletter"), paper=st.file_uploader("Passport"),
    )
    if st.form_submit_button("Reserve"):
        got["paper"] = got["paper"] and got["paper"].getvalue().decode()
        json.dump(got, open("got.json", "w"))
        st.success("Reserved")
st.download_button("Timetable", "port,time\\nBergen,07:45\\n", "times.csv")
"""


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def run(command, folder, **environment):
    environment = os.environ | {"HOME": str(folder)} | environment
    done = subprocess.run(command, cwd=folder, env=environment, check=True, capture_output=True)
    return done.stdout.decode()


@contextmanager
def serving(command, folder, port):
    quiet = dict.fromkeys(("stdout", "stderr"), subprocess.DEVNULL)
    with subprocess.Popen(
        command, cwd=folder, env=os.environ | {"HOME": str(folder)}, **quiet
    ) as app:
        try:
            while app.poll() is None:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.2)
            yield f"http://127.0.0.1:{port}"
        finally:
            app.terminate()


def rows(database, query):
    with closing(sqlite3.connect(database)) as connection:
        return connection.execute(query).fetchall()


async def gitea(call, program, folder):
    (folder / "app.ini").write_text(
        GITEA_SETTINGS.format(port=(port := free_port()), folder=folder)
    )
    command = [program, "--work-path", str(folder), "--config", str(folder / "app.ini")]
    user = "--username zoe --password tern-4-puffin --email zoe@example.org"
    run([*command, "migrate"], folder)
    run([*command, *f"admin user create {user} --must-change-password=false".split()], folder)
    with serving([*command, "web"], folder, port) as site:
        await call("open", url=f"{site}/user/login")
        await call("type", ref="Username", text="zoe")
        await call("type", ref="Password", text="tern-4-puffin", submit=True)
        await call("navigate", url=f"{site}/repo/create")
        await call("type", ref="Repository Name", text="ferry")
        await call("type", ref="License", text="MIT")
        await call("click", ref="Create Repository")
        await call("navigate", url=f"{site}/zoe/ferry/_new/main/")
        await call("type", ref="Name your file", text="fare.py")
        await call("type", ref="Editor content", text=CODE)
        await call("click", ref="the Commit Changes button")
        await call("click", ref="Edit File")
        read = await call("read", ref="Editor content")
        await call("type", ref="Editor content", text=MORE, append=True)
        await call("click", ref="the Commit Changes button")
        await call("navigate", url=f"{site}/zoe/ferry/issues/new")
        await call("type", ref="Title", text="Fares are wrong")
        people = await call("click", ref="Assignees")
        toggled = await call("click", ref=people.splitlines()[-1])
        await call("press", key="Escape")
        await call("click", ref="Create Issue")
        dashboard = await call("navigate", url=site)
    repository = next(folder.rglob("ferry.git"))
    return {
        "the editor reads exactly": CODE.strip() in read,
        "the committed file": run(["git", "show", "main:fare.py"], repository) == CODE + MORE,
        "the licence": "MIT" in run(["git", "show", "main:LICENSE"], repository),
        "the assignee": len(rows(folder / "gitea.db", "select * from issue_assignees")) == 1,
        "toggling is a change": "Nothing changed" not in toggled,
        "the heat map folds": "zoe/ferry" in dashboard and "more like it" in dashboard,
    }


async def streamlit(call, python, folder):
    (folder / "form.py").write_text(STREAMLIT_FORM)
    flags = "--server.headless true --server.address 127.0.0.1 --browser.gatherUsageStats false"
    command = [python, "-m", "streamlit", "run", "form.py", *flags.split(), "--server.port"]
    with serving([*command, str(port := free_port())], folder, port) as site:
        await call("open", url=site)
        await call("wait", text="Passenger", seconds=30)
        typed = {"Passenger": "Zoë", "Notes": "a\n  b", "Bags": "3", "Age": "87", "Cabin": "Large"}
        for name, text in (typed | {"Port": "Bergen", "Meals": "Dinner"}).items():
            await call("type", ref=name, text=text)
        for name in ("Upper", "Bicycle", "Newsletter"):
            await call("click", ref=name)
        await call("upload", ref="Upload", file="passport.txt")
        await call("click", ref="Reserve")
        timetable = await call("click", ref="Timetable")
    wanted = {"name": "Zoë", "notes": "a\n  b", "bags": 3, "age": 87, "size": "Large"}
    wanted |= {"port": "Bergen", "meals": ["Dinner"], "deck": "Upper", "bike": True, "news": True}
    got = json.loads((folder / "got.json").read_text())
    checks = {name: got[name] == value for name, value in wanted.items()}
    return checks | {"upload": got["paper"] == "No. 4711", "download": "07:45" in timetable}


async def django(call, python, folder):
    run([python, "-m", "django", "startproject", "site1", "."], folder)
    manage = [python, "manage.py"]
    run([*manage, "migrate"], folder)
    create = "createsuperuser --noinput --username admin --email admin@example.org"
    run([*manage, *create.split()], folder, DJANGO_SUPERUSER_PASSWORD="admin")
    with serving(
        [*manage, "runserver", "--noreload", str(port := free_port())], folder, port
    ) as site:
        await call("open", url=f"{site}/admin/")
        await call("type", ref="Username", text="admin")
        home = await call("type", ref="Password", text="admin", submit=True)
        await call("navigate", url=f"{site}/admin/auth/group/add/")
        await call("type", ref="Name", text="Crew")
        found = await call("snapshot", find="delete session")
        await call("type", ref="Available permissions", text="Can delete session")
        await call("click", ref="Choose selected permissions")
        await call("click", ref="Save")
        await call("navigate", url=f"{site}/admin/auth/user/")
    granted = "select codename from auth_permission join auth_group_permissions g on permission_id"
    return {
        "the permission": rows(folder / "db.sqlite3", f"{granted} = auth_permission.id")
        == [("delete_session",)],
        "the option is found": "Can delete session" in found,
        "words are whole": "Site administration" in home,
    }


async def measure(jobs, verbose):
    with tempfile.TemporaryDirectory() as name:
        (files := Path(name, "files")).mkdir()
        (files / "passport.txt").write_text("No. 4711")
        settings = {"LOOKUP_BROWSER_ENABLED": "true", "LOOKUP_BROWSER_FILES": str(files)}
        settings["LOOKUP_ALLOW_PRIVATE_URLS"] = "127.0.0.1"
        async with start_peer([sys.executable, "-m", "browser_lookup"], settings) as peer:
            answers = []

            async def call(tool, **arguments):
                answers.append(answer := await peer.call(f"browser_{tool}", **arguments))
                if verbose or answer.is_error:
                    print(f"> {tool} {arguments}\n{answer.text}\n", flush=True)
                return answer.text

            for job, program in jobs.items():
                answers.clear()
                (folder := Path(name, job.__name__)).mkdir()
                checks = await job(call, program, folder)
                wrong = "".join(f"; wrong: {check}" for check, held in checks.items() if not held)
                size = sum(len(answer.text) for answer in answers)
                cost = f"{len(answers)} calls, {size:,} characters"
                print(f"{job.__name__}: {sum(checks.values())} of {len(checks)}, {cost}{wrong}")
                await call("close")


@click.command(help=__doc__)
@click.option("--python", metavar="PROGRAM", help="One that has Django and Streamlit.")
@click.option("--gitea", "gitea_program", metavar="PROGRAM")
@click.option("--verbose", is_flag=True, help="Print every call and reply.")
def main(python, gitea_program, verbose):
    jobs = {gitea: gitea_program, streamlit: python, django: python}
    anyio.run(measure, {job: program for job, program in jobs.items() if program}, verbose)


if __name__ == "__main__":
    main()
