"""The quiz, on which the exercises are tried."""

from chapter_code.common.exact import agree
from chapter_code.dp.evaluation import evaluate_policy
from chapter_code.worlds.quiz import QUIZ, QUIZ_DISCOUNT, quiz_mdp


class QuizFacts:
    def goes_on_when_it_pays(self) -> bool:
        """Whether an answer ends the quiz exactly when it costs you."""
        outcomes = (outcome for actions in QUIZ.values() for outcome in actions["answer"])
        return all(done == (reward < 0) for _, _, reward, done in outcomes)

    def ends_in_a_live_state(self) -> bool:
        """Whether the quiz can end although none of its states is terminal."""
        mdp = quiz_mdp()
        return bool(mdp.done.any() and not mdp.terminal.any())

    def in_place_differs_on_the_way(self) -> bool:
        """Whether the two kinds of sweep differ early on, yet settle at the same values."""
        mdp, policy = quiz_mdp(), dict.fromkeys(QUIZ, "answer")

        def both_ways(theta: float) -> list[list[float]]:
            runs = (
                evaluate_policy(mdp, policy, QUIZ_DISCOUNT, theta=theta, in_place=in_place)
                for in_place in (False, True)
            )
            return [run.values.tolist() for run in runs]

        late, early = both_ways(theta=1e-13), both_ways(theta=1)
        return agree(late[0], late[1]) and not agree(early[0], early[1])


quiz = QuizFacts()
