<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="redealt" tests="3" failures="0" errors="0" time="0">
  <testsuite name="levels" tests="3" failures="0" errors="0" time="0" timestamp="2026-12-31T14:05:26">
    <testcase classname="levels" name="level 1" time="0"></testcase>
    <testcase classname="levels" name="level 2" time="0">
      <system-out>outlying: a win rate of 0.744 among neighbours of 0.907</system-out>
    </testcase>
    <testcase classname="levels" name="level 3" time="0"></testcase>
  </testsuite>
</testsuites>
