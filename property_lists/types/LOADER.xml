<?xml version="1.0" encoding="UTF-8"?>
<!-- A belt loader. See docs/reference/apron.md. -->
<PropertyList>
  <name>LOADER</name>
  <category>vehicle</category>
  <model>apron/loader.xml</model>
  <model-origin>
    <right-m>-0.04</right-m>
  </model-origin>
  <length-m>6.0</length-m>
  <span-m>2.0</span-m>
  <nose-gear-forward-m>1.6</nose-gear-forward-m>
  <main-gear-forward-m>-1.6</main-gear-forward-m>
  <gear-track-m>1.6</gear-track-m>
  <taxi-speed-kt>13</taxi-speed-kt>
  <cruise-speed-kt>13</cruise-speed-kt>
  <max-speed-kt>20</max-speed-kt>
  <acceleration-mps2>1.2</acceleration-mps2>
  <deceleration-mps2>2.0</deceleration-mps2>
  <turn-radius-m>4.0</turn-radius-m>
  <endurance-h>10</endurance-h>
  <hit-points>30</hit-points>
</PropertyList>
