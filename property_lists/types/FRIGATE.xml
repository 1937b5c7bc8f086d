<?xml version="1.0" encoding="UTF-8"?>
<!-- An Oliver Hazard Perry class frigate. See docs/reference/types.md. -->
<PropertyList>
  <name>FRIGATE</name>
  <category>ship</category>
  <model>Models/Maritime/Military/OliverPerryFFG.xml</model>
  <model-origin>
    <forward-m>0.66</forward-m>
  </model-origin>
  <length-m>131.78</length-m>
  <span-m>16.46</span-m>
  <cruise-speed-kt>20</cruise-speed-kt>
  <max-speed-kt>29</max-speed-kt>
  <acceleration-mps2>0.15</acceleration-mps2>
  <deceleration-mps2>0.15</deceleration-mps2>
  <turn-radius-m>300</turn-radius-m>
  <deck> <forward-m>-55</forward-m> <up-m>6.39</up-m> </deck>
  <endurance-h>225</endurance-h>
  <ammunition>300</ammunition>
  <role>warship</role>
  <hit-points>1000</hit-points>
  <sight-range-m>14000</sight-range-m>
  <weapon-range-m>9000</weapon-range-m>
  <weapon-damage>50</weapon-damage>
  <reload-s>5</reload-s>
  <hit-chance>0.6</hit-chance>
  <shot-speed-mps>800</shot-speed-mps>
  <engages>ship</engages>
  <engages>vehicle</engages>
  <engages>helicopter</engages>
  <engages>aircraft</engages>
</PropertyList>
