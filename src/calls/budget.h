/* The hard cap on a run's dollars. A call's worst cost is reserved before it is sent, and whatever
 * may have been billed stays charged. */
#pragma once

typedef struct {
    double cap;
    double charged;
    double reserved;
    int reservations;
    double overcharge; /* the most that a call has been billed above its worst cost */
} Budget;

typedef enum {
    BUDGET_ALLOWS,
    BUDGET_WAITS, /* until a call in flight is settled */
    BUDGET_SPENT,
} BudgetAnswer;

static inline double budget_left(const Budget *budget)
{
    return budget->cap - budget->charged;
}

/* A kill leaves every reservation charged, so together they stay under a tenth of what is left;
 * one call that fits is always allowed. */
static inline BudgetAnswer budget_ask(const Budget *budget, double worst_cost)
{
    if (worst_cost == 0) {
        return BUDGET_ALLOWS;
    }
    if (budget->reservations == 0) {
        return worst_cost + budget->overcharge <= budget_left(budget) ? BUDGET_ALLOWS
                                                                      : BUDGET_SPENT;
    }
    return budget->reserved + worst_cost <= budget_left(budget) / 10 ? BUDGET_ALLOWS : BUDGET_WAITS;
}

static inline void budget_reserve(Budget *budget, double worst_cost)
{
    budget->reserved += worst_cost;
    budget->reservations += worst_cost > 0;
}

static inline void budget_settle(Budget *budget, double worst_cost, double charge)
{
    budget->reservations -= worst_cost > 0;
    budget->reserved = budget->reservations > 0 ? budget->reserved - worst_cost : 0;
    budget->charged += charge;
}
