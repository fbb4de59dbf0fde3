from hardwon.records import Experience


def is_worth_recalling(experience: Experience) -> bool:
    return True
