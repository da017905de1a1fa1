"""doctor, from chat."""

from typing import Annotated

from browser_lookup.admin.findings import Health
from browser_lookup.tools.replies.layout import Reply, compose
from browser_lookup.tools.tool import Call, Share, tool


@tool("Check why search or the browser fails.", acts=True)
async def status(call: Call, recover: Annotated[bool, "also try to mend it"] = False) -> Reply:
    from browser_lookup.admin import doctor

    fixes = [fix.text for fix in await doctor.repair(call.app, wait=False)] if recover else []
    examined = await doctor.examine(call.app)
    working = ", ".join(f.subject for f in examined if f.health is Health.OK)
    troubled = sorted((f for f in examined if f.health is not Health.OK), key=lambda f: f.health)
    content = "\n".join(map(str, troubled))
    return Reply(compose([f"Fine: {working}.", *fixes], content, "", call.budget(Share.READING)))


TOOLS = (status,)
