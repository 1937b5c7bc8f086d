<?xml version="1.0" encoding="UTF-8"?>
<!-- Tasks under one rule cannot run at once on one entity: the newer stops the older.
     A type that no rule names is under the rule "main", so an entity has one main task at a time.
     A type may be under several rules. Commands and options are under none. -->
<PropertyList>
  <rule>
    <name>animation</name>
    <task>animate</task>
  </rule>
  <rule>
    <name>weapons</name>
    <task>fire-in-passing</task>
  </rule>
</PropertyList>
