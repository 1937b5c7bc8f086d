<?xml version="1.0" encoding="UTF-8"?>
<!-- Cessna Citation Bravo. See docs/reference/types.md. -->
<PropertyList>
  <name>C550</name>
  <model>AI/Aircraft/Citation-Bravo/Models/Bravo-ai.xml</model>
  <model-origin>
    <forward-m>7.20</forward-m>
    <up-m>0.07</up-m>
  </model-origin>
  <length-m>14.36</length-m>
  <span-m>16.02</span-m>
  <nose-gear-forward-m>5.53</nose-gear-forward-m>
  <main-gear-forward-m>-0.09</main-gear-forward-m>
  <gear-track-m>5.62</gear-track-m>
  <wing-tip> <forward-m>0.69</forward-m> <right-m>7.91</right-m> <up-m>0.95</up-m> </wing-tip>
  <tail-cone> <forward-m>-6.48</forward-m> <up-m>2.01</up-m> </tail-cone>
  <roof-m>2.31</roof-m> <belly-m>0.57</belly-m>
  <min-speed-kt>95</min-speed-kt>
  <approach-speed-kt>110</approach-speed-kt>
  <cruise-speed-kt>380</cruise-speed-kt>
  <max-speed-kt>400</max-speed-kt>
  <acceleration-mps2>1.1</acceleration-mps2>
  <deceleration-mps2>1.1</deceleration-mps2>
  <climb-fpm>3100</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>45000</ceiling-ft>
  <max-bank-deg>30</max-bank-deg>
  <roll-deg-per-s>15</roll-deg-per-s>
  <runway-acceleration-mps2>2.2</runway-acceleration-mps2>
  <endurance-h>4.5</endurance-h>
  <hit-points>60</hit-points>
</PropertyList>
