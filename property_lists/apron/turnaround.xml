<?xml version="1.0" encoding="UTF-8"?>
<!-- The services of a turnaround. See docs/reference/apron.md. -->
<PropertyList>
  <step>
    <service>stairs</service> <after-arrival-min>0</after-arrival-min> <minutes>14</minutes>
    <min-span-m>27</min-span-m> <jetway>false</jetway>
  </step>
  <step>
    <service>bus</service> <after-arrival-min>1</after-arrival-min> <minutes>10</minutes>
    <min-span-m>19</min-span-m> <jetway>false</jetway> <not-on>cargo</not-on>
  </step>
  <step>
    <service>baggage</service> <after-arrival-min>1</after-arrival-min> <minutes>12</minutes>
    <min-span-m>25</min-span-m>
  </step>
  <step>
    <service>catering</service> <before-departure-min>36</before-departure-min> <minutes>12</minutes>
    <min-span-m>28</min-span-m> <not-on>cargo</not-on>
  </step>
  <step>
    <service>fuel</service> <before-departure-min>31</before-departure-min> <minutes>12</minutes>
    <min-span-m>19</min-span-m> <max-span-m>45</max-span-m>
  </step>
  <step>
    <service>fuel</service> <before-departure-min>36</before-departure-min> <minutes>17</minutes>
    <min-span-m>45</min-span-m>
  </step>
  <step>
    <service>stairs</service> <before-departure-min>21</before-departure-min> <minutes>17</minutes>
    <min-span-m>27</min-span-m> <jetway>false</jetway>
  </step>
  <step>
    <service>baggage</service> <before-departure-min>19</before-departure-min> <minutes>14</minutes>
    <min-span-m>25</min-span-m>
  </step>
  <step>
    <service>bus</service> <before-departure-min>18</before-departure-min> <minutes>11</minutes>
    <min-span-m>19</min-span-m> <jetway>false</jetway> <not-on>cargo</not-on>
  </step>
</PropertyList>
