<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="classic" tests="1" failures="0" errors="0" time="0">
  <testsuite name="levels" tests="1" failures="0" errors="0" time="0" timestamp="2026-12-31T14:05:25">
    <testcase classname="levels" name="level 1" time="0"></testcase>
  </testsuite>
</testsuites>
