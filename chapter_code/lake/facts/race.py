"""Facts about the race between value iteration and policy iteration."""

from chapter_code.worlds.racing import (
    FINISH_ERROR,
    FULL_DEPTH,
    RACE_DEPTHS,
    Course,
    Split,
    race_course,
)

METHODS: tuple[str | int, ...] = ("values", "in place", *RACE_DEPTHS)


class RaceFacts:
    finish = FINISH_ERROR
    """The error that a method must get below to finish the race."""
    depths = RACE_DEPTHS
    """The depths on the slider: the sweeps of evaluation between improvements."""
    full = FULL_DEPTH
    """The depth that stands for full policy iteration."""

    def course(self, world: str = "lake") -> Course:
        """The world on which the race is run, with its counts of states and choices."""
        return race_course(world)

    def run(self, method: str | int, world: str = "lake") -> list[Split]:
        """The run of "values", of "in place", or of policy iteration at a depth."""
        course = race_course(world)
        if isinstance(method, int):
            return course.by_policies(method)
        return course.by_values(in_place={"values": False, "in place": True}[method])

    def result(self, method: str | int, world: str = "lake") -> Split:
        """A method's work and error at the end of the race."""
        return self.run(method, world)[-1]

    def errors(self, method: str | int) -> list[float]:
        """A method's true error at each stage of the race."""
        return [split.error for split in self.run(method)]

    def backups(self, method: str | int, world: str = "lake", *, of_actions: bool = True) -> int:
        """How many backups a method needs to finish the race."""
        return race_course(world).backups(self.result(method, world), of_actions=of_actions)

    def best_depth(self, world: str = "lake") -> int:
        """The depth on the slider that needs the fewest action backups."""
        return min(self.depths, key=lambda depth: self.backups(depth, world))

    def winner(self, world: str = "lake", *, of_actions: bool = True) -> str | int:
        """The method, or depth of policy iteration, that finishes with the fewest backups."""
        return min(METHODS, key=lambda method: self.backups(method, world, of_actions=of_actions))

    def loser(self, world: str) -> str | int:
        """The method, or depth of policy iteration, that needs the most backups."""
        return max(METHODS, key=lambda method: self.backups(method, world))

    def stalls_before_improving(self) -> bool:
        """Whether the true error has almost stopped moving just before each improvement."""
        run = race_course("lake").by_policies(self.full)
        ends = [k for k in range(1, len(run) - 1) if run[k + 1].improving > run[k].improving]
        return all(abs(run[k].error / run[k - 1].error - 1) < 1e-3 for k in ends)

    def is_a_valley(self) -> bool:
        """Whether the work on the lake only falls until the best depth, and only rises after it."""
        work = [self.backups(depth) for depth in self.depths]
        floor = work.index(min(work))
        return work == sorted(work[:floor], reverse=True) + sorted(work[floor:])


race = RaceFacts()
