<?xml version="1.0" encoding="UTF-8"?>
<!-- Northrop T-38 Talon. See docs/reference/types.md. -->
<PropertyList>
  <name>T38</name>
  <model>AI/Aircraft/T-38/Models/T38-model.xml</model>
  <model-origin>
    <forward-m>-1.69</forward-m>
    <right-m>-0.01</right-m>
    <up-m>1.19</up-m>
  </model-origin>
  <length-m>15.12</length-m>
  <span-m>8.00</span-m>
  <nose-gear-forward-m>4.57</nose-gear-forward-m>
  <main-gear-forward-m>-2.08</main-gear-forward-m>
  <gear-track-m>4.18</gear-track-m>
  <wing-tip> <forward-m>-1.96</forward-m> <right-m>3.99</right-m> <up-m>1.19</up-m> </wing-tip>
  <tail-cone> <forward-m>-6.91</forward-m> <up-m>1.74</up-m> </tail-cone>
  <roof-m>2.49</roof-m> <belly-m>0.48</belly-m>
  <min-speed-kt>140</min-speed-kt>
  <approach-speed-kt>160</approach-speed-kt>
  <cruise-speed-kt>480</cruise-speed-kt>
  <max-speed-kt>700</max-speed-kt>
  <acceleration-mps2>4.0</acceleration-mps2>
  <deceleration-mps2>3.0</deceleration-mps2>
  <climb-fpm>25000</climb-fpm>
  <descent-fpm>12000</descent-fpm>
  <ceiling-ft>50000</ceiling-ft>
  <max-bank-deg>75</max-bank-deg>
  <roll-deg-per-s>90</roll-deg-per-s>
  <runway-acceleration-mps2>3.5</runway-acceleration-mps2>
  <endurance-h>2</endurance-h>
  <role>transport</role>
  <hit-points>60</hit-points>
</PropertyList>
