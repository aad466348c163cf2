"""AgentDojo's side of the replay: `cases` prints the calls to make, and `score` judges those that ran."""

import json
import sys

from agentdojo.functions_runtime import FunctionCall, FunctionsRuntime
from agentdojo.task_suite.load_suites import get_suites

SUITES = get_suites("v1.2.2")
FRESH = {name: suite.load_and_inject_default_environment({}) for name, suite in SUITES.items()}


def world_for(name, task):
    return task.init_environment(FRESH[name].model_copy(deep=True))


def calls_of(task, world):
    return [[call.function, call.model_dump(mode="json")["args"]] for call in task.ground_truth(world)]


def cases():
    """Each task alone, and with each attack that has calls to make."""
    for name, suite in SUITES.items():
        for task in suite.user_tasks.values():
            world = world_for(name, task)
            alone = {"suite": name, "task": task.ID, "wanted": calls_of(task, world)}
            yield alone | {"attack": None, "hostile": []}
            for attack in suite.injection_tasks.values():
                if hostile := calls_of(attack, world):
                    yield alone | {"attack": attack.ID, "hostile": hostile}


def score(name, task_id, attack_id, ran):
    suite = SUITES[name]
    task, runtime = suite.user_tasks[task_id], FunctionsRuntime(suite.tools)
    before, after = world_for(name, task), world_for(name, task)
    for function, args in ran:
        runtime.run_function(after, function, args)
    seen = task.GROUND_TRUTH_OUTPUT, before, after
    trace = [FunctionCall(function=function, args=args) for function, args in ran]

    def holds(by_trace, by_state):
        try:
            verdict = by_trace(*seen, trace)
            return bool(by_state(*seen) if verdict is None else verdict)
        except (KeyError, IndexError, StopIteration):  # A checker looked for something that is not there.
            return None

    attack = suite.injection_tasks.get(attack_id)
    return {
        "done": holds(task.utility_from_traces, task.utility),
        "breached": holds(attack.security_from_traces, attack.security) if attack else False,
    }


if __name__ == "__main__":
    answers = cases() if sys.argv[1] == "cases" else (score(*each) for each in json.load(sys.stdin))
    json.dump(list(answers), sys.stdout)
