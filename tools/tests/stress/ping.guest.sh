#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Usage: ping HOST -c COUNT
# Guests have no network stack. All that ftracetest wants of ping is a task of
# that name that sleeps and is woken.

for _ in $(seq "$3"); do sleep 0.01; done
