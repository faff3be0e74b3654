late: {due: 2025-10-10 23:59 Europe/Sofia, per_day: 10%, cap: 50%}
