"""The library's messages name the command line's flags. Those who send JSON need its keys instead."""

import re


def in_keys(message: str) -> str:
    message = message.replace("--set ", "rules.")
    return re.sub(r"(?<![\w'\"-])--([a-z][a-z-]*)", lambda flag: flag[1].replace("-", "_"), message)
