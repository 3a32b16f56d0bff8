import json
from io import StringIO

from django.core.management import call_command


def everything_stored():
    call_command("dumpdata", stdout=(out := StringIO()))
    return json.dumps(json.loads(out.getvalue()))


def prune():
    call_command("prune", stdout=(out := StringIO()))
    return out.getvalue()
