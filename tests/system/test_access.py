"""Who may open which socket. The people and the matches are those of tests/web/test_access.py."""

import json

from tests.support.clients import Person, Socket
from tests.web.test_access import ROLES, rows

# `seat` and `watch` are what the hello says, and `told` is a class's state. A number is a close code.
SOCKETS = """
                                                           visitor guest player outsider banned moderator
OPEN /ws/m/{room}/                                           watch  seat   seat    watch   4403     watch
OPEN /ws/m/{running}/                                        watch  seat   seat    watch   4403     watch
OPEN /ws/m/{running_private}/                                 4403  seat   seat     4403   4403     watch
OPEN /ws/m/{hidden}/                                          4403  4403   4403     4403   4403     watch
OPEN /ws/m/{class_table}/                                     4403  seat  watch     4403   4403     watch
OPEN /ws/c/{class}/                                           4403  told   4403     4403   4403      4403
"""


async def test_every_socket_gets_the_answer_in_the_table(server):
    built = server.shell(
        "import json; from tests.support import world; _, sessions, matches = world.build();"
        "print(json.dumps([sessions, {name: match.code for name, match in matches.items()}]))"
    )
    sessions, codes = json.loads(built)
    for _, path, expected in rows(SOCKETS):
        got = {}
        for role in ROLES:
            person = Person(server.url)
            person.http.cookies["sessionid"] = sessions[role]
            kind, code = path.format(**codes).split("/")[2:4]
            async with Socket(person.connect(code, kind=kind)) as socket:
                if expected[role].isdigit():
                    got[role] = str(await socket.closed(within_s=20))
                    assert socket.of_type("frame") == socket.of_type("room") == socket.of_type("class") == []
                elif kind == "c":
                    got[role] = (await socket.expect("class"))["you"] and "told"
                else:
                    got[role] = "seat" if (await socket.expect("hello"))["seats"] else "watch"
        assert got == expected, path
