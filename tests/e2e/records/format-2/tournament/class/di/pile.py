def move(chips:
    return 1
