#pragma once

// The answer to each route. Nothing that a student gets holds anything of another's but a pseudonym.

#include "harness/serve/call.hpp"

namespace arbiter {

// course_pages.cpp
HttpResponse show_link_form(const Call& call);
HttpResponse open_link(const Call& call);
HttpResponse show_course(const Call& call);
HttpResponse show_people(const Call& call);
HttpResponse renew(const Call& call);
HttpResponse send_libraries(const Call& call);

// student_pages.cpp
HttpResponse show_assignment(const Call& call);
HttpResponse send_kit(const Call& call);
HttpResponse hand_in(const Call& call);
HttpResponse hand_in_again(const Call& call);
HttpResponse show_attempt(const Call& call);
HttpResponse send_attempt(const Call& call);
HttpResponse choose(const Call& call);
HttpResponse show_grade(const Call& call);
HttpResponse send_grade(const Call& call);
HttpResponse ask_regrade(const Call& call);

// ladder_pages.cpp
HttpResponse show_ladder(const Call& call);
HttpResponse send_standings(const Call& call);
HttpResponse show_game(const Call& call);
HttpResponse play(const Call& call);

// staff_pages.cpp
HttpResponse show_class(const Call& call);
HttpResponse show_student(const Call& call);
HttpResponse extend_deadline(const Call& call);
HttpResponse pick_counting(const Call& call);
HttpResponse pick_students_program(const Call& call);
HttpResponse set_task_score(const Call& call);
HttpResponse show_regrades(const Call& call);
HttpResponse answer_request(const Call& call);

// work_pages.cpp
HttpResponse show_files(const Call& call);
HttpResponse send_file(const Call& call);
HttpResponse show_pairs(const Call& call);
HttpResponse show_pair(const Call& call);

// marking_pages.cpp
HttpResponse show_marking(const Call& call);
HttpResponse show_next_to_mark(const Call& call);
HttpResponse show_to_mark(const Call& call);
HttpResponse mark(const Call& call);

// grades_pages.cpp
HttpResponse show_publishing(const Call& call);
HttpResponse grade_now(const Call& call);
HttpResponse publish_grades(const Call& call);
HttpResponse withdraw_grades(const Call& call);
HttpResponse show_gradebook(const Call& call);
HttpResponse send_gradebook(const Call& call);

// A browser sends one host's cookies to all its ports, so each server has a name of its own.
std::string cookie_name(const Course& course);

}  // namespace arbiter
