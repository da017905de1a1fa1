"""doctor, from chat."""

from typing import Annotated

from browser_lookup.tools.health.diagnosis import Grade
from browser_lookup.tools.replies.layout import Reply, compose
from browser_lookup.tools.tool import Call, Purpose, Share, tool


@tool(Purpose.ACT, "Check why search or the browser fails.")
async def status(call: Call, recover: Annotated[bool, "also try to mend it"] = False) -> Reply:
    from browser_lookup.tools.health import doctor

    fixes = [fix.text for fix in await doctor.repair(call.app, wait=False)] if recover else []
    examined = await doctor.examine(call.app)
    working = ", ".join(f.subject for f in examined if f.grade is Grade.OK)
    troubled = sorted((f for f in examined if f.grade is not Grade.OK), key=lambda f: f.grade)
    content = "\n".join(map(str, troubled))
    return Reply(compose([f"Fine: {working}.", *fixes], content, "", call.budget(Share.READING)))


TOOLS = (status,)
