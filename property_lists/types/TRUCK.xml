<?xml version="1.0" encoding="UTF-8"?>
<!-- A fuel truck. See docs/reference/types.md. -->
<PropertyList>
  <name>TRUCK</name>
  <category>vehicle</category>
  <model>Scenery/Models/Military/fuel-truck-medpoly.ac</model>
  <model-origin>
    <up-m>0.05</up-m>
  </model-origin>
  <length-m>12.54</length-m>
  <span-m>2.40</span-m>
  <nose-gear-forward-m>5.50</nose-gear-forward-m>
  <main-gear-forward-m>-3.18</main-gear-forward-m>
  <gear-track-m>2.01</gear-track-m>
  <cruise-speed-kt>35</cruise-speed-kt>
  <max-speed-kt>50</max-speed-kt>
  <acceleration-mps2>0.8</acceleration-mps2>
  <deceleration-mps2>2.5</deceleration-mps2>
  <turn-radius-m>12</turn-radius-m>
  <endurance-h>12</endurance-h>
  <role>truck</role>
  <hit-points>30</hit-points>
</PropertyList>
