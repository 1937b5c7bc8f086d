<?xml version="1.0" encoding="UTF-8"?>
<!-- Boeing KC-135R Stratotanker. See docs/reference/types.md. -->
<PropertyList>
  <name>K35R</name>
  <model>Scenery/Models/Aircraft/KC-135-lowpoly.ac</model>
  <model-origin>
    <forward-m>2.07</forward-m>
    <up-m>0.06</up-m>
  </model-origin>
  <length-m>45.50</length-m>
  <span-m>42.04</span-m>
  <nose-gear-forward-m>17.62</nose-gear-forward-m>
  <main-gear-forward-m>0.33</main-gear-forward-m>
  <gear-track-m>5.46</gear-track-m>
  <wing-tip> <forward-m>-7.52</forward-m> <right-m>20.85</right-m> <up-m>4.55</up-m> </wing-tip>
  <tail-cone> <forward-m>-14.44</forward-m> <up-m>2.21</up-m> </tail-cone>
  <roof-m>2.38</roof-m> <belly-m>1.26</belly-m>
  <min-speed-kt>135</min-speed-kt>
  <approach-speed-kt>150</approach-speed-kt>
  <cruise-speed-kt>460</cruise-speed-kt>
  <max-speed-kt>505</max-speed-kt>
  <acceleration-mps2>0.9</acceleration-mps2>
  <deceleration-mps2>0.9</deceleration-mps2>
  <climb-fpm>3500</climb-fpm>
  <descent-fpm>2500</descent-fpm>
  <ceiling-ft>50000</ceiling-ft>
  <max-bank-deg>30</max-bank-deg>
  <roll-deg-per-s>7</roll-deg-per-s>
  <runway-acceleration-mps2>1.9</runway-acceleration-mps2>
  <is-tanker>true</is-tanker>
  <endurance-h>12</endurance-h>
  <payload-kg>68000</payload-kg>
  <role>transport</role>
  <hit-points>200</hit-points>
</PropertyList>
