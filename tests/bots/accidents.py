"""Has one accident: accidents.py ACCIDENT [ARGUMENT]. Each is bounded in time and memory, guard or no guard."""

import json
import mmap
import os
import signal
import subprocess
import sys
import threading
import time

from plain import Plain, play, send

ACCIDENT, ARGUMENT = sys.argv[1], (sys.argv[2:] or [""])[0]
MIB = 1 << 20


def flood_log():
    os.write(2, b"first words\n")
    for _ in range(10 * 1024):
        os.write(2, b"x" * 1023 + b"\n")
    os.write(2, b"last words\n")


def burn(seconds):
    end = time.thread_time() + seconds
    while time.thread_time() < end:
        pass


def in_thread(work):
    thread = threading.Thread(target=work)
    thread.start()
    thread.join()


def hoard(kind):
    if kind == "children":
        code = "import time; x = b'x' * (60 << 20); time.sleep(30)"
        for child in [subprocess.Popen([sys.executable, "-c", code]) for _ in range(4)]:
            child.wait()
    store = mmap.mmap(-1, 400 * MIB) if kind == "shared" else bytearray(400 * MIB)
    for at in range(0, len(store), 4096):
        store[at] = 1
    time.sleep(30)


def on_first_turn(reply):
    if ACCIDENT == "flood-log":
        flood_log()
    elif ACCIDENT == "flood-log-after":
        send(reply)
        return flood_log()
    elif ACCIDENT == "stream":
        for _ in range(20_000):
            os.write(1, ARGUMENT.replace("NEWLINE", "\n").encode() * 100)
        time.sleep(30)
    elif ACCIDENT == "say":
        with open(ARGUMENT, "rb") as words:
            return os.write(1, words.read() + b"\n")
    elif ACCIDENT == "late":
        time.sleep(1.5)
        reply = {"fire": ["z99"]}
    elif ACCIDENT == "close-stdin":
        os.close(0)
        send(reply)
        time.sleep(30)
    elif ACCIDENT == "close-stdout":
        os.close(1)
        time.sleep(30)
    elif ACCIDENT == "orphan-pipe":
        subprocess.Popen(["sleep", "900"])
        os._exit(0)
    elif ACCIDENT == "stop":
        os.kill(os.getpid(), signal.SIGSTOP)
    elif ACCIDENT == "hoard":
        hoard(ARGUMENT)
    elif ACCIDENT == "escapes":
        print("\x1b[2J\x1b]0;title\x07<script>", file=sys.stderr, flush=True)
        reply = {"fire": ["\x1b[2J"]}
    elif ACCIDENT == "wait-for-file":
        open("waiting", "w").close()
        for _ in range(6000):
            if os.path.exists(ARGUMENT):
                break
            time.sleep(0.01)
    return send(reply)


def act(bot, message, reply):
    if ACCIDENT == "no-flush" and reply:
        print(json.dumps(reply))
    elif ACCIDENT == "twice" and message["type"] == ARGUMENT:
        send(reply)
        send(reply)
    elif ACCIDENT in ("burn", "burn-in-thread", "nap") and message["type"] == "turn":
        seconds = float(ARGUMENT)
        {"burn": burn, "nap": time.sleep, "burn-in-thread": lambda s: in_thread(lambda: burn(s))}[ACCIDENT](seconds)
        send(reply)
    elif message["type"] == "turn" and (bot.start["game"], message["turn"]) == (1, 1):
        on_first_turn(reply)
    else:
        send(reply)


if ACCIDENT == "slow-start":
    time.sleep(3)
elif ACCIDENT == "exit":
    sys.exit(0)
elif ACCIDENT == "deaf":
    deaf = Plain()
    deaf.hear(json.loads(sys.stdin.readline()))
    send(deaf.hear({"type": "place"}))
    for _ in range(5000):
        send({"fire": ["a1"]})
    time.sleep(30)
elif ACCIDENT == "litter":
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    subprocess.Popen(["sleep", "60"])
    subprocess.Popen(["sh", "-c", "sleep 60 &"])
    if ARGUMENT == "detached":
        subprocess.Popen(["sh", "-c", "sleep 60 & sleep 60"], start_new_session=True)
play(act)
if ACCIDENT == "litter":
    time.sleep(60)
