#include "referee/process/ticker.hpp"

#include <sys/time.h>

namespace arbiter {
namespace {

volatile std::sig_atomic_t ticked = 0;
volatile std::sig_atomic_t terminated = 0;
int tickers = 0;

void handle(int number, void (*handler)(int)) {
    struct sigaction action{};  // without SA_RESTART
    action.sa_handler = handler;
    ::sigaction(number, &action, nullptr);
    sigset_t just_this;
    ::sigemptyset(&just_this);
    ::sigaddset(&just_this, number);
    ::sigprocmask(SIG_UNBLOCK, &just_this, nullptr);
}

void set_interval(Duration interval) {
    const timeval period{0, interval.count()};
    const itimerval timer{period, period};
    ::setitimer(ITIMER_REAL, &timer, nullptr);
}

}  // namespace

Ticker::Ticker() {
    if (tickers++ == 0) {
        ::signal(SIGPIPE, SIG_IGN);
        ::signal(SIGCHLD, SIG_DFL);
        handle(SIGALRM, [](int) { ticked = 1; });
        set_interval(tick);
    }
}

Ticker::~Ticker() {
    if (--tickers == 0) {
        set_interval({});
    }
}

bool Ticker::take() {
    if (terminated != 0) {
        throw Terminated();
    }
    if (ticked == 0) {
        return false;
    }
    ticked = 0;
    return true;
}

bool Ticker::due() {
    return ticked != 0;
}

BlockedSignals::BlockedSignals() {
    sigset_t all;
    ::sigfillset(&all);
    ::sigprocmask(SIG_SETMASK, &all, &before_);
}

BlockedSignals::~BlockedSignals() {
    ::sigprocmask(SIG_SETMASK, &before_, nullptr);
}

void Ticker::catch_termination() {
    handle(SIGTERM, [](int) { terminated = 1; });
}

}  // namespace arbiter
